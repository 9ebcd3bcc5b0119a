"""A scene as HTML, Bokeh figures, SVG, text, JSON or CSV. It knows no view."""
