from collinearity_lab.cli import main

raise SystemExit(main())
