"""What the components of a knight's messages do."""

from bot.ui.ids import Action

# Followed by the knight.
GRANT_FAME = Action("fame")
EDIT_SHEET = Action("edit_sheet")
SAVE_SHEET = Action("save_sheet")
REVIEW_SHEET = Action("review_sheet")
RETIRE = Action("retire")
HISTORY = Action("history")

# Followed by the knight and the page.
TURN_HISTORY = Action("turn_history")

# Followed by the knight, the request, and whether it is approved.
DECIDE_SHEET = Action("decide_sheet")

# Followed by the upload.
APPLY_ROSTER = Action("apply_roster")
CANCEL_ROSTER = Action("cancel_roster")
