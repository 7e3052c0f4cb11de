"""The players' own phones as secret dials, and a page for those who watch.

Once loaded, this package stays, while the heap's owner unloads the rest as it pleases. So at the
top of a module it imports only constants and what is always loaded. All else is imported by the
function that uses it, and none of that is held across a `yield`.
"""
