CREATE DATABASE retail;
CREATE TABLE retail.customers_cdc (customer_id INT PRIMARY KEY, company VARCHAR(60) NOT NULL, address VARCHAR(100));
INSERT INTO retail.customers_cdc VALUES
  (1, 'Quillmere Paper', '12 Pulp Lane'),
  (2, 'Tarnwick Tools', '7 Anvil Road'),
  (3, 'Ossery Glassworks', '301 Kiln Street'),
  (4, 'Brindlecove Foods', '48 Granary Way'),
  (5, 'Veldmark Cycles', '9 Spoke Court'),
  (6, 'Harrowfen Looms', '65 Shuttle Row'),
  (7, 'Cindermoor Tiles', '23 Glaze Yard'),
  (8, 'Pellowmere Ropes', NULL);
