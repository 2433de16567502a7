package com.example.plus;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;

@Mapper
public interface Purchases extends BaseMapper<Purchase> {
  List<Purchase> findByShop(ShopId shop);
}
