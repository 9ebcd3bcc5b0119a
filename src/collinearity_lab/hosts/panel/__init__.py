"""The whole lab as one Panel application, for `panel serve`."""
