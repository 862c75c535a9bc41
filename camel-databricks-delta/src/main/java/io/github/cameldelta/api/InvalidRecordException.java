package io.github.cameldelta.api;

/** A record cannot be loaded, so nothing of its exchange was. Sending it again will not help. */
public final class InvalidRecordException extends DatabricksDeltaException {
  private static final long serialVersionUID = 1L;

  private final RecordErrorCode code;
  private final long recordNumber;

  public InvalidRecordException(RecordErrorCode code, long recordNumber, String message) {
    super(message);
    this.code = code;
    this.recordNumber = recordNumber;
  }

  public RecordErrorCode getCode() {
    return code;
  }

  /** The record's place in its exchange, counted from 1; or 0 if the warehouse refused it. */
  public long getRecordNumber() {
    return recordNumber;
  }
}
