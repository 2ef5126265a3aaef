# A configuration for Apron, with three invented partners to replace with your own.
#
#   apron config check FILE      finds mistakes, with line and remedy
#   apron serve --config FILE    runs a hub with it
#   apron config schema          describes every setting, for your editor
#
# As it stands it needs no secret and no other server: partners send and receive files. To try it, save
# the three lines below in apron-data/spool/acme/in/, and look in apron-data/spool/example-air/out/.
#
#   | QK FRAFMXA
#   | .FRAFF10 171200
#   | HELLO FROM ACME
#
# A setting with no space after its # is an example: remove the # to use it.

hub:
  addresses: [HDQAPXH]  # The hub's own. The first signs its FNA and FMA.
  retention: 730d       # How long the bytes of a message are kept.

# A partner's key is its id in routes, searches and bills, so keep it stable.
partners:
  acme:
    name: Acme Forwarding
    # The Type B and PIMA addresses that it sends from and receives at. ? is any one character, and * any rest.
    addresses: [FRAFF10, "REUAGT87ACME*"]
    tariff: standard
    #rateLimit: 200/s
    inbound:
      # Folders lie inside --spool, which is apron-data/spool by default.
      drop: {type: directory, path: acme/in}
      # For `apron send` and POST /api/v1/messages. A token is never written here: env:NAME reads it from the
      # hub's environment, and secret:NAME is what you stored with `apron secret set NAME`.
      #api: {type: http, token: "env:ACME_TOKEN"}
    # Fix-ups for what it sends, in order.
    #preprocessors:
    #  - {id: crlf, type: line-ends}
    outbound:
      files: {type: directory, path: acme/out}

  example-air:
    name: Example Air
    addresses: ["?????XA", REUAIR08XAA]
    # A waybill with no address goes to the owner of its prefix.
    awbPrefixes: ["800"]
    tariff: standard
    # What it wants to receive. Anything else arrives as it was sent, byte for byte.
    #formats: {FWB: FWB/16, FHL: FHL/4}
    inbound:
      drop: {type: directory, path: example-air/in}
    outbound:
      # Exactly one endpoint has no `when`. It takes whatever the others do not.
      files: {type: directory, path: example-air/out}
      #api: {type: http, url: "https://cargo.example.com/in", when: {type: [FWB, FHL]}}

  jfk-handler:
    name: Ground handler at JFK
    addresses: [JFKGH01]
    tariff: standard
    outbound:
      files: {type: directory, path: jfk-handler/out}

  # A Type B network or another hub is a relay: it may send in the name of others.
  #network:
  #  relay: true
  #  inbound:
  #    api: {type: http, token: "env:NETWORK_TOKEN"}

# A message goes to the partners that own its addresses. Routes add or replace recipients, once each and in order.
routes:
  - id: houses-to-handler
    when: {to: [example-air], type: [FHL], destination: [JFK]}
    copyTo: [jfk-handler]
  #- id: station-outsourced
  #  when: {recipient: [JFKFMXA]}
  #  redirectTo: [jfk-handler]

# The sender pays for each routed message, and the recipient for each completed delivery.
tariffs:
  standard: {currency: EUR, sent: {perMessage: 0.05}, delivered: {perMessage: 0.02}}
