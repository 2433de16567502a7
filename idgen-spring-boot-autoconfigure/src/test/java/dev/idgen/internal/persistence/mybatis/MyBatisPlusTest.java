package dev.idgen.internal.persistence.mybatis;

import static org.assertj.core.api.Assertions.assertThat;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.KeySequence;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.incrementer.IKeyGenerator;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import com.baomidou.mybatisplus.extension.incrementer.PostgreKeyGenerator;
import com.baomidou.mybatisplus.spring.MybatisSqlSessionFactoryBean;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** MyBatis-Plus on PostgreSQL. */
class MyBatisPlusTest {
  @AutoClose private static Postgres postgres;
  @TempDir Path directory;

  @TableName("item")
  static class Assigned {
    @TableId @SnowflakeId Long id;
    @Ulid String code;
  }

  @TableName("item")
  static class Auto {
    @TableId(type = IdType.AUTO)
    @SnowflakeId
    long id;
  }

  @TableName("item")
  @KeySequence("item_id_seq")
  static class Sequenced {
    @TableId(type = IdType.INPUT)
    @SnowflakeId
    Long id;
  }

  @TableName("tag")
  static class Tag {
    @TableId(type = IdType.ASSIGN_UUID)
    @SnowflakeId
    String id;
  }

  @TableName("item")
  static class Plain {
    @TableId Long id;
  }

  @IdWrapper
  record ItemId(long value) implements Serializable {}

  @IdWrapper
  record Code(String value) {}

  @TableName("item")
  static class Typed {
    @TableId @SnowflakeId ItemId id;
    Code code;
  }

  interface Annotated {}

  interface Unannotated {}

  interface AssignedMapper extends BaseMapper<Assigned>, Annotated {}

  interface AutoMapper extends BaseMapper<Auto>, Annotated {}

  interface SequencedMapper extends BaseMapper<Sequenced>, Annotated {}

  interface TagMapper extends BaseMapper<Tag>, Annotated {}

  interface TypedMapper extends BaseMapper<Typed>, Annotated {}

  interface PlainMapper extends BaseMapper<Plain>, Unannotated {}

  @MapperScan(basePackageClasses = Annotated.class, markerInterface = Annotated.class)
  static class AnnotatedMappers {}

  @MapperScan(basePackageClasses = Annotated.class, markerInterface = Unannotated.class)
  static class UnannotatedMappers {}

  static class Factory {
    @Bean
    SqlSessionFactory sessions(DataSource dataSource) throws Exception {
      var settings = GlobalConfigUtils.defaults().setBanner(false);
      settings.getDbConfig().setKeyGenerators(List.<IKeyGenerator>of(new PostgreKeyGenerator()));
      var factory = new MybatisSqlSessionFactoryBean();
      factory.setDataSource(dataSource);
      factory.setGlobalConfig(settings);
      return factory.getObject();
    }
  }

  @BeforeAll
  static void startServer() {
    postgres = Postgres.started();
    postgres.sql(
        "CREATE TABLE item (id bigserial PRIMARY KEY, code text); CREATE TABLE tag (id text)");
  }

  @BeforeEach
  void emptyTheTable() {
    postgres.sql("TRUNCATE item");
  }

  private ApplicationContextRunner with(Class<?> mappers) {
    return Contexts.with(directory)
        .withBean(DataSource.class, () -> new DriverManagerDataSource(postgres.url()))
        .withUserConfiguration(Factory.class, mappers);
  }

  @Test
  void anAnnotatedKeyGetsALeasedIdWhateverItsIdType() {
    with(AnnotatedMappers.class)
        .run(
            context -> {
              SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
              assertLeased(ids, context.getBean(AssignedMapper.class), Assigned::new, e -> e.id);
              assertThat(postgres.sql("SELECT min(length(code)) FROM item")).isEqualTo("26");
              assertLeased(ids, context.getBean(AutoMapper.class), Auto::new, e -> e.id);
              assertLeased(ids, context.getBean(SequencedMapper.class), Sequenced::new, e -> e.id);
              assertLeased(ids, context.getBean(TagMapper.class), Tag::new, e -> e.id);
            });
  }

  /** Only the generator's own IDs lie between two of its IDs. */
  private static <T> void assertLeased(
      SnowflakeGenerator ids, BaseMapper<T> mapper, Supplier<T> fresh, Function<T, Object> key) {
    List<T> all = Stream.generate(fresh).limit(3).toList();
    mapper.delete(null);

    long before = ids.nextId();
    mapper.insert(all.get(0));
    mapper.insert(all.subList(1, 3));
    long after = ids.nextId();

    List<Object> keys = all.stream().map(key).toList();
    assertThat(mapper.selectList(null)).map(key).containsExactlyInAnyOrderElementsOf(keys);
    assertThat(keys)
        .allSatisfy(id -> assertThat(Long.valueOf("" + id)).isStrictlyBetween(before, after));
  }

  @Test
  void anApplicationWithNoAnnotationKeepsItsOwnIdsAndTakesNoLease() {
    with(UnannotatedMappers.class)
        .run(
            context -> {
              Plain plain = new Plain();

              context.getBean(PlainMapper.class).insert(plain);

              assertThat(postgres.sql("SELECT id FROM item")).isEqualTo("" + plain.id);
              assertThat(context.getBeanFactory().containsSingleton("idgenSnowflakeGenerator"))
                  .isFalse();
            });
  }

  @Test
  void aTypedIdIsAKeyAParameterAndAResult() {
    with(AnnotatedMappers.class)
        .run(
            context -> {
              TypedMapper mapper = context.getBean(TypedMapper.class);
              List<Typed> all = List.of(new Typed(), new Typed(), new Typed());
              Typed first = all.get(0);
              mapper.insert(all);
              first.code = new Code("a");
              mapper.insertOrUpdate(first);

              assertThat(
                      List.of(
                          mapper.selectById(first.id),
                          mapper.selectByIds(List.of(first.id)).get(0),
                          mapper.selectOne(new QueryWrapper<Typed>().eq("code", first.code))))
                  .allSatisfy(one -> assertThat(one).usingRecursiveComparison().isEqualTo(first));
              mapper.deleteById(first.id);
              mapper.delete(new QueryWrapper<Typed>().in("id", List.of(all.get(1).id)));
              assertThat(postgres.sql("SELECT array_agg(id) FROM item"))
                  .isEqualTo("{%d}", all.get(2).id.value());
              assertThat(mapper.deleteByIds(List.of(all.get(2).id))).isEqualTo(1);
            });
  }
}
