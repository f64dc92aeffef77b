"""The experiments of Doshi, Sparks and Youn: prompting, and letters against phones."""
