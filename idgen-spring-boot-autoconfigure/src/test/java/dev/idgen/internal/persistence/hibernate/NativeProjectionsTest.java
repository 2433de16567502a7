package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.data.repository.Repository;

class NativeProjectionsTest {
  @IdWrapper
  public record BikeId(@PublicId("bike") String value) {}

  @IdWrapper
  public record DockId(long value) {}

  @Entity(name = "Bike")
  static class Bike {
    @Id @SnowflakeId BikeId id;
    DockId homeDock = new DockId(7);
    DockId dock;
    int gears = 3;
  }

  public interface Brief {
    BikeId getId();

    Optional<DockId> getHomeDock();

    @Nullable DockId getDock();

    int getGears();
  }

  record Summary(BikeId id, DockId home, DockId dock, int gears) {}

  record Only(BikeId id) {}

  interface Bikes extends Repository<Bike, BikeId> {
    String ALL = "select id, homeDock, dock, gears from bike";

    @Query(value = ALL + " where id = ?1", nativeQuery = true)
    Brief brief(BikeId id);

    @NativeQuery(ALL)
    List<Summary> summaries();

    @NativeQuery(value = ALL, countQuery = "select count(*) from bike")
    Page<Summary> page(Pageable page);

    @NativeQuery("select id from bike")
    Optional<Only> only();

    @NativeQuery("select id from bike")
    List<BikeId> ids();

    @NativeQuery("select * from bike")
    Bike entity();
  }

  @EnableJpaRepositories(
      entityManagerFactoryRef = "one",
      enableDefaultTransactions = false,
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Bikes.class))
  static class Repositories {}

  @Test
  void aNativeQueryReturnsTypedIdsInProjectionsAndRecords(@TempDir Path leases) {
    Units.application(leases, Bike.class)
        .withUserConfiguration(Repositories.class)
        .run(
            context -> {
              Bike bike = Units.persist(context.getBean(EntityManagerFactory.class), new Bike());
              Bikes bikes = context.getBean(Bikes.class);
              Summary summary = new Summary(bike.id, bike.homeDock, null, 3);

              assertThat(bikes.brief(bike.id))
                  .extracting(Brief::getId, Brief::getHomeDock, Brief::getDock, Brief::getGears)
                  .containsExactly(bike.id, Optional.of(bike.homeDock), null, 3);
              assertThat(bikes.summaries()).containsExactly(summary);
              assertThat(bikes.page(Pageable.ofSize(1))).containsExactly(summary);
              assertThat(bikes.only()).contains(new Only(bike.id));
              assertThat(bikes.ids()).containsExactly(bike.id);
              assertThat(bikes.entity()).usingRecursiveComparison().isEqualTo(bike);
            });
  }
}
