from rulewright.cli.main import main

main()
