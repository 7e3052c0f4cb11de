"""The page's side of the handheld: every decision of a match, and a table to watch.

    service, seats, codes, screens    turning phones on, and what the handheld then shows
    server, routes, signing           requests, as docs/reference/protocol.md has them
    play, asks                        what each seat is asked, and what comes of its answer
    views, history, notes             what a page is told
    games/                            how each game is drawn and asked

Once loaded, this package stays, while shell/memory.py may unload the rest at any time. So at the
top of a module it imports only constants and what is always loaded. All else is imported by the
function that uses it, and none of that is held across a `yield`.
"""
