package com.example.catalog;

import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.repository.query.Param;
import org.springframework.data.rest.core.annotation.RestResource;

public interface Books extends JpaRepository<Book, BookId> {
  List<Book> findBySequel(@Param("sequel") BookId sequel);

  @RestResource(exported = false)
  Window<Book> findByOrderByIdDesc(ScrollPosition position, Limit limit);
}
