"""The actions of the buttons and forms on a knight's messages."""

from bot.ui.ids import Action

# The custom id's argument is the knight.
EDIT_SHEET = Action("edit_sheet")
REVIEW_SHEET = Action("review_sheet")
HISTORY = Action("history")
CHALLENGE = Action("challenge")

# The arguments are the knight, and marks of the numbers that the form showed.
SAVE_CHANGES = Action("save_changes")

# The arguments are the knight and the page.
TURN_HISTORY = Action("turn_history")

# The arguments are the knight, the request, and whether it is approved.
DECIDE_SHEET = Action("decide_sheet")

# The argument is the bout.
GRANT_BOUT_FAME = Action("bout_fame")

# The arguments are the knight, and the channel to ride in if it is pressed in a DM.
PRACTISE = Action("climb")

# The argument is the prize.
TAKE_BACK_PRIZE = Action("take_back_prize")

# There is no argument.
WHAT_WAITS = Action("what_waits")

# The argument is the upload.
APPLY_ROSTER = Action("apply_roster")
CANCEL_ROSTER = Action("cancel_roster")
