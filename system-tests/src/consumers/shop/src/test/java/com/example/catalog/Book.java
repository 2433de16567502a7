package com.example.catalog;

import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import java.util.ArrayList;
import java.util.List;

@Entity
public class Book {
  @Id @SnowflakeId public BookId id;
  public BookId sequel;
  @ManyToMany public List<Section> related = new ArrayList<>();
  @ManyToOne public Section section;
}
