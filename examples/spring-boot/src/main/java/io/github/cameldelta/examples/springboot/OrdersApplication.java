package io.github.cameldelta.examples.springboot;

import io.github.cameldelta.api.InvalidRecordException;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Takes orders over HTTP. A single one is acknowledged from the spool, and a list once it is
 * loaded. A client may repeat a request, since an id is loaded only once.
 */
@SpringBootApplication(proxyBeanMethods = false)
public class OrdersApplication {

  public static void main(String[] args) {
    SpringApplication.run(OrdersApplication.class, args);
  }

  @Bean
  LambdaRouteBuilder ordersRoute() {
    return route ->
        route
            .from("direct:orders")
            .to(
                "databricks-delta:main.default.orders?connection=lakehouse&stagingProfile=volume&autoCreateTable=true&uniqueColumns=id");
  }

  @Bean
  RouterFunction<ServerResponse> ordersEndpoint(ProducerTemplate camel) {
    return RouterFunctions.route()
        .POST(
            "/orders",
            request -> {
              camel.sendBody("direct:orders", request.body(byte[].class));
              return ServerResponse.noContent().build();
            })
        .onError(
            failure -> failure instanceof CamelExecutionException,
            (failure, request) ->
                ServerResponse.status(
                        failure.getCause() instanceof InvalidRecordException ? 400 : 503)
                    .build())
        .build();
  }
}
