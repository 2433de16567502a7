package com.example.catalog;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.repository.query.Param;

public interface Books extends JpaRepository<Book, BookId> {
  List<Book> findBySequel(@Param("sequel") BookId sequel);
}
