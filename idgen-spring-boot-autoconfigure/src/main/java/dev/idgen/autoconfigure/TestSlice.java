package dev.idgen.autoconfigure;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;

/**
 * Is a bean only in a test slice. The slices' annotations import it, and they alone also switch
 * auto-configuration off, so one of them on a full test does not count.
 */
@AutoConfiguration
@ConditionalOnProperty(
    name = EnableAutoConfiguration.ENABLED_OVERRIDE_PROPERTY,
    havingValue = "false")
final class TestSlice {}
