package dev.idgen.internal.series.misplaced;

import dev.idgen.annotation.SeriesNumber;

/** An entity of Spring Data JDBC or MyBatis, alone in a package that a test scans. */
public record Voucher(long id, @SeriesNumber("vouchers") String number) {}
