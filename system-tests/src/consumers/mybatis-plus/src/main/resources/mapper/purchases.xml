<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.plus.Purchases">
  <resultMap id="purchase" type="com.example.plus.Purchase">
    <id property="id" column="id"/>
    <result property="shop" column="shop"/>
  </resultMap>

  <select id="findByShop" resultMap="purchase">
    SELECT * FROM purchase WHERE shop = #{shop} ORDER BY id
  </select>
</mapper>
