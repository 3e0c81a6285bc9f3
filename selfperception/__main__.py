from selfperception.cli import main

main()
