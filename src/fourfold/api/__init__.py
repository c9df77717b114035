"""The public calls. They read what the user gave and hand back a report."""
