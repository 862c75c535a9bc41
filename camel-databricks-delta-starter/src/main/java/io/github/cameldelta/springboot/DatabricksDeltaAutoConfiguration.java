package io.github.cameldelta.springboot;

import io.github.cameldelta.DatabricksDeltaComponent;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.ComponentCustomizer;
import org.apache.camel.spring.boot.CamelAutoConfiguration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Sets the component's options from {@code camel.component.databricks-delta.*}. It injects no bean
 * by its type, so the application's own {@code DataSource} is never taken for the warehouse.
 */
@AutoConfiguration(after = CamelAutoConfiguration.class)
@ConditionalOnBean(CamelAutoConfiguration.class)
@ConditionalOnProperty(
    prefix = "camel.component.databricks-delta",
    name = {"enabled", "customizer.enabled"},
    matchIfMissing = true)
public class DatabricksDeltaAutoConfiguration {

  @Bean
  ComponentCustomizer databricksDeltaComponentCustomizer(ConfigurableEnvironment environment) {
    return (name, component) -> {
      if (name.equals("databricks-delta") && component instanceof DatabricksDeltaComponent ours) {
        new ComponentOptions(ours).setAll(environment);
      }
    };
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
  static class Actuator {
    @Bean
    @ConditionalOnEnabledHealthIndicator("databricks-delta")
    HealthIndicator databricksDeltaHealthIndicator(ObjectProvider<CamelContext> camel) {
      return new TablesHealthIndicator(camel::getObject);
    }
  }
}
