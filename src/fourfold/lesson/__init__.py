"""Learning to do it by hand: chapters, practice questions and marking."""
