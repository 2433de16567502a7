package com.example.plus;

import com.baomidou.mybatisplus.annotation.TableId;
import dev.idgen.annotation.SnowflakeId;

public class Purchase {
  @TableId @SnowflakeId Long id;
  ShopId shop;
}
