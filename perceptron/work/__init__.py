"""A visitor's work as one value, and the actions that change it. Nothing here knows of Streamlit."""
