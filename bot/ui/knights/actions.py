"""What the components of a knight's messages do."""

from bot.ui.ids import Action

# Followed by the knight.
GRANT_FAME = Action("fame")
