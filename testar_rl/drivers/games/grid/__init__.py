"""The grid world. Importing this package registers it with Gymnasium as `testar_rl/GridWorld-v0`."""

import gymnasium

gymnasium.register("testar_rl/GridWorld-v0", "testar_rl.drivers.games.grid.world:GridWorld", max_episode_steps=1000)
