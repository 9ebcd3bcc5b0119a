from collinearity_lab.hosts.cli import main

raise SystemExit(main())
