package dev.idgen.store.r2dbc;

import dev.idgen.servers.Database;
import dev.idgen.servers.MySql;

class R2dbcMySqlIT extends R2dbcStoresTest.Contract {
  @Override
  protected void startServer() {
    Database server = closing(new MySql());
    use("r2dbc:mysql://root@127.0.0.1:" + server.port + "/test?sslMode=disabled", server.url());
  }
}
