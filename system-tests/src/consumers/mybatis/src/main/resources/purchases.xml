<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.mybatis.Purchases">
  <resultMap id="purchase" type="com.example.mybatis.Purchase">
    <id property="id" column="id"/>
    <result property="shop" column="shop"/>
  </resultMap>

  <insert id="insertAll" useGeneratedKeys="true" keyProperty="id">
    INSERT INTO purchase VALUES
    <foreach collection="purchases" item="each" separator=",">(#{each.id}, #{each.shop})</foreach>
  </insert>

  <select id="findByShop" resultMap="purchase">
    SELECT * FROM purchase WHERE shop = #{shop} ORDER BY id
  </select>
</mapper>
