# The widgets that edit a project.
