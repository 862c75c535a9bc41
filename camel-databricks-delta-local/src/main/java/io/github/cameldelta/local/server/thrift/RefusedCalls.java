package io.github.cameldelta.local.server.thrift;

import com.databricks.jdbc.model.client.thrift.generated.TCLIService;
import com.databricks.jdbc.model.client.thrift.generated.TCancelDelegationTokenReq;
import com.databricks.jdbc.model.client.thrift.generated.TCancelDelegationTokenResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetCatalogsReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetCatalogsResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetColumnsReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetColumnsResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetCrossReferenceReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetCrossReferenceResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetDelegationTokenReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetDelegationTokenResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetFunctionsReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetFunctionsResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetInfoReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetInfoResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetInfoValue;
import com.databricks.jdbc.model.client.thrift.generated.TGetPrimaryKeysReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetPrimaryKeysResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetSchemasReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetSchemasResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetTableTypesReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetTableTypesResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetTablesReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetTablesResp;
import com.databricks.jdbc.model.client.thrift.generated.TGetTypeInfoReq;
import com.databricks.jdbc.model.client.thrift.generated.TGetTypeInfoResp;
import com.databricks.jdbc.model.client.thrift.generated.TRenewDelegationTokenReq;
import com.databricks.jdbc.model.client.thrift.generated.TRenewDelegationTokenResp;
import com.databricks.jdbc.model.client.thrift.generated.TStatus;
import io.github.cameldelta.local.server.sql.SqlError;

/** The Thrift calls that the warehouse refuses, most of them behind {@code DatabaseMetaData}. */
abstract class RefusedCalls implements TCLIService.Iface {

  @Override
  public TGetInfoResp GetInfo(TGetInfoReq request) {
    return new TGetInfoResp()
        .setStatus(refusal("GetInfo"))
        .setInfoValue(TGetInfoValue.stringValue(""));
  }

  @Override
  public TGetTypeInfoResp GetTypeInfo(TGetTypeInfoReq request) {
    return new TGetTypeInfoResp().setStatus(refusal("GetTypeInfo"));
  }

  @Override
  public TGetCatalogsResp GetCatalogs(TGetCatalogsReq request) {
    return new TGetCatalogsResp().setStatus(refusal("GetCatalogs"));
  }

  @Override
  public TGetSchemasResp GetSchemas(TGetSchemasReq request) {
    return new TGetSchemasResp().setStatus(refusal("GetSchemas"));
  }

  @Override
  public TGetTablesResp GetTables(TGetTablesReq request) {
    return new TGetTablesResp().setStatus(refusal("GetTables"));
  }

  @Override
  public TGetTableTypesResp GetTableTypes(TGetTableTypesReq request) {
    return new TGetTableTypesResp().setStatus(refusal("GetTableTypes"));
  }

  @Override
  public TGetColumnsResp GetColumns(TGetColumnsReq request) {
    return new TGetColumnsResp().setStatus(refusal("GetColumns"));
  }

  @Override
  public TGetFunctionsResp GetFunctions(TGetFunctionsReq request) {
    return new TGetFunctionsResp().setStatus(refusal("GetFunctions"));
  }

  @Override
  public TGetPrimaryKeysResp GetPrimaryKeys(TGetPrimaryKeysReq request) {
    return new TGetPrimaryKeysResp().setStatus(refusal("GetPrimaryKeys"));
  }

  @Override
  public TGetCrossReferenceResp GetCrossReference(TGetCrossReferenceReq request) {
    return new TGetCrossReferenceResp().setStatus(refusal("GetCrossReference"));
  }

  @Override
  public TGetDelegationTokenResp GetDelegationToken(TGetDelegationTokenReq request) {
    return new TGetDelegationTokenResp().setStatus(refusal("GetDelegationToken"));
  }

  @Override
  public TCancelDelegationTokenResp CancelDelegationToken(TCancelDelegationTokenReq request) {
    return new TCancelDelegationTokenResp().setStatus(refusal("CancelDelegationToken"));
  }

  @Override
  public TRenewDelegationTokenResp RenewDelegationToken(TRenewDelegationTokenReq request) {
    return new TRenewDelegationTokenResp().setStatus(refusal("RenewDelegationToken"));
  }

  private static TStatus refusal(String call) {
    return Statuses.of(
        SqlError.unsupported(
            "the Thrift call " + call, "Use SHOW, DESCRIBE or information_schema."));
  }
}
