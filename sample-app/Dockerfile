FROM eclipse-temurin:17-jre
COPY target/sample-app-0.3.0.jar /app.jar
USER 65534
EXPOSE 8080
ENTRYPOINT ["java", "-jar", "/app.jar"]
