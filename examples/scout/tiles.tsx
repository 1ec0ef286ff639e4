<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Ruins" tilewidth="16" tileheight="16" tilecount="160" columns="16">
 <image source="tiles.png" width="256" height="160"/>
 <tile id="62">
  <animation>
   <frame tileid="62" duration="240"/>
   <frame tileid="63" duration="240"/>
   <frame tileid="64" duration="240"/>
   <frame tileid="65" duration="240"/>
  </animation>
 </tile>
 <tile id="66">
  <animation>
   <frame tileid="66" duration="240"/>
   <frame tileid="67" duration="240"/>
   <frame tileid="68" duration="240"/>
   <frame tileid="69" duration="240"/>
  </animation>
 </tile>
 <tile id="70">
  <animation>
   <frame tileid="70" duration="240"/>
   <frame tileid="71" duration="240"/>
   <frame tileid="72" duration="240"/>
   <frame tileid="73" duration="240"/>
  </animation>
 </tile>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="240"/>
   <frame tileid="76" duration="240"/>
   <frame tileid="77" duration="240"/>
   <frame tileid="78" duration="240"/>
  </animation>
 </tile>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="240"/>
   <frame tileid="80" duration="240"/>
   <frame tileid="81" duration="240"/>
   <frame tileid="82" duration="240"/>
  </animation>
 </tile>
 <tile id="83">
  <animation>
   <frame tileid="83" duration="240"/>
   <frame tileid="84" duration="240"/>
   <frame tileid="85" duration="240"/>
   <frame tileid="86" duration="240"/>
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="240"/>
   <frame tileid="88" duration="240"/>
   <frame tileid="89" duration="240"/>
   <frame tileid="90" duration="240"/>
  </animation>
 </tile>
 <tile id="91">
  <animation>
   <frame tileid="91" duration="240"/>
   <frame tileid="92" duration="240"/>
   <frame tileid="93" duration="240"/>
   <frame tileid="94" duration="240"/>
  </animation>
 </tile>
 <tile id="95">
  <animation>
   <frame tileid="95" duration="240"/>
   <frame tileid="96" duration="240"/>
   <frame tileid="97" duration="240"/>
   <frame tileid="98" duration="240"/>
  </animation>
 </tile>
 <tile id="99">
  <animation>
   <frame tileid="99" duration="240"/>
   <frame tileid="100" duration="240"/>
   <frame tileid="101" duration="240"/>
   <frame tileid="102" duration="240"/>
  </animation>
 </tile>
 <tile id="103">
  <animation>
   <frame tileid="103" duration="240"/>
   <frame tileid="104" duration="240"/>
   <frame tileid="105" duration="240"/>
   <frame tileid="106" duration="240"/>
  </animation>
 </tile>
 <tile id="145">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="16,16 4,16 4,10 11,3 16,3"/>
  </object></objectgroup>
 </tile>
 <tile id="146">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="0,16 0,3 5,3 12,10 12,16"/>
  </object></objectgroup>
 </tile>
 <tile id="147">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="16,0 16,10 11,10 4,4 4,0"/>
  </object></objectgroup>
 </tile>
 <tile id="148">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="0,0 12,0 12,4 5,10 0,10"/>
  </object></objectgroup>
 </tile>
 <tile id="149">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="5,1 11,1 14,4 14,12 11,15 5,15 2,12 2,4"/>
  </object></objectgroup>
 </tile>
 <tile id="150">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="1,1 15,1 15,15 1,15"/>
  </object></objectgroup>
 </tile>
 <tile id="151">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="1,4 15,4 15,15 1,15"/>
  </object></objectgroup>
 </tile>
 <tile id="152">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="4,0 12,0 15,3 15,13 12,16 4,16 1,13 1,3"/>
  </object></objectgroup>
 </tile>
 <tile id="153">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="6,5 10,5 14,11 12,15 4,15 2,12"/>
  </object></objectgroup>
 </tile>
 <tile id="154">
  <objectgroup><object id="1" type="light" x="8" y="9">
   <properties>
    <property name="color" type="color" value="#ffffae5c"/>
    <property name="intensity" type="string" value="{ base = 2.4, flicker = 0.48, rate = 7 }"/>
    <property name="radius" type="float" value="3"/>
    <property name="reach" type="float" value="56"/>
   </properties>
   <point/>
  </object></objectgroup>
  <animation>
   <frame tileid="154" duration="120"/>
   <frame tileid="155" duration="120"/>
   <frame tileid="156" duration="120"/>
   <frame tileid="157" duration="120"/>
  </animation>
 </tile>
 <tile id="158">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ffffc878"/>
    <property name="intensity" type="float" value="0.5"/>
    <property name="radius" type="float" value="2"/>
    <property name="reach" type="float" value="30"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
</tileset>
