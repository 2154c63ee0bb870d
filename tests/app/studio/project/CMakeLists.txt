# The tests that edit and ship a project in the real window.
