package com.example.catalog;

import dev.idgen.annotation.PublicId;
import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.repository.query.Param;
import org.springframework.data.rest.core.annotation.RestResource;

public interface Sections extends JpaRepository<Section, String> {
  /** A projection, whose getter does not have the entity's annotations. */
  interface Brief {
    String getId();
  }

  @RestResource(exported = false)
  Brief findBriefById(String id);

  List<Section> findByIdIn(@Param("ids") @PublicId("sec") List<String> ids);
}
