package io.github.cameldelta;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/**
 * A test that {@code mvn verify -Pworkspace} runs against a real workspace too. It must do without
 * the local warehouse's faults, statement log and stores, and name no catalog or schema of its own.
 */
@Retention(RetentionPolicy.RUNTIME)
@Tag("conformance")
@interface Conformance {}
