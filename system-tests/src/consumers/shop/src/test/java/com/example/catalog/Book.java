package com.example.catalog;

import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

@Entity
public class Book {
  public record Blurb(BookId similar) {}

  @Id @SnowflakeId public BookId id;
  public BookId sequel;
  @ManyToMany public List<Section> related = new ArrayList<>();
  @ManyToOne public Section section;

  @JdbcTypeCode(SqlTypes.JSON)
  public Blurb blurb;
}
