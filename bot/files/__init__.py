"""The files that users hand in and take away: bout files and rosters."""
