from testar_rl.cli import main

main()
