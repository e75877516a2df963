<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE MudletPackage>
<MudletPackage version="1.001">
  <ScriptPackage>
    <Script isActive="yes" isFolder="no">
      <name>Endpaper</name>
      <packageName></packageName>
      <script>{script}</script>
      <eventHandlerList />
    </Script>
  </ScriptPackage>
</MudletPackage>
