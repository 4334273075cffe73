"""A table as a pure state machine: commands are decided into events, and events are applied to the state."""
