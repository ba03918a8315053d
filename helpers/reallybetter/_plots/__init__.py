"""The five figures. Lengths are in points, unless a name or comment says otherwise."""
