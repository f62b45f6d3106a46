rootProject.name = "class-path"
