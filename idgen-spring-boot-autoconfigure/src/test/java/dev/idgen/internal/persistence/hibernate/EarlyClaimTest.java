package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.early.Visit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

class EarlyClaimTest {
  @Test
  void theGeneratorExistsBeforeHibernateStarts(@TempDir Path leases) {
    List<Boolean> existed = new ArrayList<>();
    var unit = Units.of(Units.h2(), Visit.class);
    Units.context(leases)
        .withInitializer(
            context -> {
              AutoConfigurationPackages.register(
                  (BeanDefinitionRegistry) context, Visit.class.getPackageName());
              unit.setPersistenceUnitPostProcessors(
                  info ->
                      existed.add(
                          context.getBeanFactory().containsSingleton("idgenSnowflakeGenerator")));
            })
        .withBean(LocalContainerEntityManagerFactoryBean.class, () -> unit)
        .run(context -> assertThat(context).hasNotFailed());

    assertThat(existed).containsExactly(true);
  }
}
