from hypodb.cli.main import main

main()
