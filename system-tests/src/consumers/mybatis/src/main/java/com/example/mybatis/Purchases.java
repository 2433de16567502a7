package com.example.mybatis;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface Purchases {
  void insertAll(List<Purchase> purchases);

  List<Purchase> findByShop(ShopId shop);
}
