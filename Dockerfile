FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /build
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --quiet -Dmaven.test.skip=true -pl service -am package
# Unpacked, the libraries are a layer of their own, and classes load sooner.
RUN java -Djarmode=tools -jar service/target/stride.jar extract --destination /build/app

FROM eclipse-temurin:25-jre
WORKDIR /app
COPY --from=build /build/app/lib lib
COPY --from=build /build/app/stride.jar stride.jar
COPY service/deploy/jvm.options jvm.options
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV SERVER_ADDRESS=0.0.0.0
EXPOSE 8080
ENTRYPOINT ["java", "@jvm.options", "-jar", "stride.jar"]
