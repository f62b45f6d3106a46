plugins { application }

repositories { mavenLocal() }

dependencies {
    implementation("io.tilewright:tilewright-runtime:0.2.0")
    annotationProcessor("io.tilewright:tilewright-processor:0.2.0")
}

tasks.withType<JavaCompile> { options.compilerArgs.add("--add-modules=jdk.incubator.vector") }

application {
    mainClass = "example.App"
    applicationDefaultJvmArgs = listOf("--add-modules=jdk.incubator.vector")
}
