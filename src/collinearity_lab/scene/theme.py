"""One colour for each quantity, from Okabe and Ito's and Paul Tol's palettes for colour-blind readers."""

INK = "#1c2430"
MUTED = "#566170"
GRID = "#eceff3"
AXIS = "#b9c1cc"

DATA = "#51606f"
BETA1 = "#0072b2"
BETA2 = "#d55e00"
JOINT = "#5b4a9e"
SUM = "#008a64"
DIFFERENCE = "#b8578f"
PINNED = "#6b4a00"
THIS = "#f0a400"  # this dataset, and its fit
UNCORRELATED = "#76818f"

# For things that are compared side by side and have no colour of their own, such as solvers.
SERIES = ("#332288", "#b07d00", "#2a9486", "#882255")
MARKERS = ("circle", "square", "triangle", "diamond")

FONT = '"Lab Beta", system-ui, -apple-system, "Segoe UI", Roboto, Inter, sans-serif'
