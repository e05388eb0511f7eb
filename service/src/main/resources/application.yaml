spring:
  application:
    name: stride
  lifecycle:
    # By then the requests to compile have had their own grace.
    timeout-per-shutdown-phase: 5s
  main:
    banner-mode: "off"
  servlet:
    encoding:
      enabled: false
    multipart:
      # The service reads every body itself, so that one size limit and gzip apply to all forms.
      enabled: false
  mvc:
    formcontent:
      filter:
        enabled: false
    publish-request-handled-events: false
    servlet:
      load-on-startup: 1
  web:
    resources:
      add-mappings: false

server:
  address: 127.0.0.1
  # In a cloud Spring would believe X-Forwarded-For from any private address, and so let one client
  # pass for another.
  forward-headers-strategy: none
  compression:
    enabled: true
    mime-types: application/json,application/problem+json,application/sarif+json,application/x-ndjson,application/yaml,text/plain,text/html,text/css,text/javascript
  tomcat:
    # Pipelines such as print<loops> and cse{a=1} stand unescaped in the query.
    relaxed-query-chars: ['"', '<', '>', '[', '\', ']', '^', '`', '{', '|', '}']
    # Lets a client finish sending a body that a filter has refused, and so see the refusal.
    max-swallow-size: 256MB
    max-keep-alive-requests: -1

management:
  endpoints:
    web:
      exposure:
        include: health,prometheus
  endpoint:
    health:
      probes:
        enabled: true

logging:
  structured:
    format:
      console: ecs
  level:
    # These would quote malformed request lines and headers, which may hold IR or a key.
    org.apache.coyote.http11.Http11Processor: warn
    org.apache.tomcat.util.http: warn
    org.springframework.web.servlet.PageNotFound: error
    org.springframework.web.servlet.mvc.support: error
    org.springframework.web.servlet.resource: error
