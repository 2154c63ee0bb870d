# What a document does with its whole project.
