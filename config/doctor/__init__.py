"""Checks how a site is set up, for « État du site » and `tablee doctor`."""
