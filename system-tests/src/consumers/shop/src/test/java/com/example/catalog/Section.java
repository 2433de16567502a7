package com.example.catalog;

import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;

@Entity
public class Section {
  @Id
  @SnowflakeId
  @PublicId("sec")
  public String id;

  @Version public Long version;
  public long shelves;
  @ManyToMany public List<Book> books = new ArrayList<>();
}
