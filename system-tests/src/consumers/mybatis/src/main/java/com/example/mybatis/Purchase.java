package com.example.mybatis;

import dev.idgen.annotation.SnowflakeId;

public class Purchase {
  @SnowflakeId Long id;
  ShopId shop;
}
