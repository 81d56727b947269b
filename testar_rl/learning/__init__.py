"""How actions are chosen: policies, rewards and Q-functions. Nothing here knows a driver."""
