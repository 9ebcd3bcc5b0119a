from collinearity_lab.settings.kinds import Amount
from collinearity_lab.settings.shared import Seeded, Sigma
from collinearity_lab.settings.stops import steps


class IndicatorSettings(Sigma, Seeded):
    point_y = Amount(-8.0, "The point's y", "Or drag the point on the plot.", steps(-15, 15, 0.25))
    point_x = Amount(8.0, "The point's x", "The other rows lie between about −5 and 5.", steps(-10, 10, 0.25))
    slope_gap = Amount(0.5, "True gap between the slopes", "Group B's slope minus group A's.", steps(-2, 2, 0.05))
