<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Sneak" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="tiles.png" width="256" height="144"/>
 <tile id="45">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="1,1 15,1 15,15 1,15"/>
  </object></objectgroup>
 </tile>
 <tile id="46">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="5,1 11,1 14,4 14,12 11,15 5,15 2,12 2,4"/>
  </object></objectgroup>
 </tile>
 <tile id="47">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="4,0 12,0 15,3 15,13 12,16 4,16 1,13 1,3"/>
  </object></objectgroup>
 </tile>
 <tile id="48">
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
   <frame tileid="48" duration="120"/>
   <frame tileid="49" duration="120"/>
   <frame tileid="50" duration="120"/>
   <frame tileid="51" duration="120"/>
  </animation>
 </tile>
 <tile id="52">
  <objectgroup><object id="1" type="light" x="8" y="8">
   <properties>
    <property name="color" type="color" value="#ffffab58"/>
    <property name="intensity" type="string" value="{ base = 2.5, flicker = 0.50, rate = 7 }"/>
    <property name="radius" type="float" value="5"/>
    <property name="reach" type="float" value="142"/>
   </properties>
   <point/>
  </object></objectgroup>
  <animation>
   <frame tileid="52" duration="120"/>
   <frame tileid="53" duration="120"/>
   <frame tileid="54" duration="120"/>
   <frame tileid="55" duration="120"/>
  </animation>
 </tile>
 <tile id="56">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ff58f0a0"/>
    <property name="intensity" type="float" value="0.6"/>
    <property name="radius" type="float" value="3"/>
    <property name="reach" type="float" value="56"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
 <tile id="61">
  <animation>
   <frame tileid="61" duration="240"/>
   <frame tileid="62" duration="240"/>
   <frame tileid="63" duration="240"/>
   <frame tileid="64" duration="240"/>
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="240"/>
   <frame tileid="66" duration="240"/>
   <frame tileid="67" duration="240"/>
   <frame tileid="68" duration="240"/>
  </animation>
 </tile>
 <tile id="69">
  <animation>
   <frame tileid="69" duration="240"/>
   <frame tileid="70" duration="240"/>
   <frame tileid="71" duration="240"/>
   <frame tileid="72" duration="240"/>
  </animation>
 </tile>
 <tile id="73">
  <animation>
   <frame tileid="73" duration="240"/>
   <frame tileid="74" duration="240"/>
   <frame tileid="75" duration="240"/>
   <frame tileid="76" duration="240"/>
  </animation>
 </tile>
 <tile id="77">
  <animation>
   <frame tileid="77" duration="240"/>
   <frame tileid="78" duration="240"/>
   <frame tileid="79" duration="240"/>
   <frame tileid="80" duration="240"/>
  </animation>
 </tile>
 <tile id="81">
  <animation>
   <frame tileid="81" duration="240"/>
   <frame tileid="82" duration="240"/>
   <frame tileid="83" duration="240"/>
   <frame tileid="84" duration="240"/>
  </animation>
 </tile>
 <tile id="85">
  <animation>
   <frame tileid="85" duration="240"/>
   <frame tileid="86" duration="240"/>
   <frame tileid="87" duration="240"/>
   <frame tileid="88" duration="240"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="240"/>
   <frame tileid="90" duration="240"/>
   <frame tileid="91" duration="240"/>
   <frame tileid="92" duration="240"/>
  </animation>
 </tile>
 <tile id="93">
  <animation>
   <frame tileid="93" duration="240"/>
   <frame tileid="94" duration="240"/>
   <frame tileid="95" duration="240"/>
   <frame tileid="96" duration="240"/>
  </animation>
 </tile>
 <tile id="97">
  <animation>
   <frame tileid="97" duration="240"/>
   <frame tileid="98" duration="240"/>
   <frame tileid="99" duration="240"/>
   <frame tileid="100" duration="240"/>
  </animation>
 </tile>
 <tile id="101">
  <animation>
   <frame tileid="101" duration="240"/>
   <frame tileid="102" duration="240"/>
   <frame tileid="103" duration="240"/>
   <frame tileid="104" duration="240"/>
  </animation>
 </tile>
 <tile id="105">
  <animation>
   <frame tileid="105" duration="240"/>
   <frame tileid="106" duration="240"/>
   <frame tileid="107" duration="240"/>
   <frame tileid="108" duration="240"/>
  </animation>
 </tile>
 <tile id="109">
  <animation>
   <frame tileid="109" duration="240"/>
   <frame tileid="110" duration="240"/>
   <frame tileid="111" duration="240"/>
   <frame tileid="112" duration="240"/>
  </animation>
 </tile>
 <tile id="113">
  <animation>
   <frame tileid="113" duration="240"/>
   <frame tileid="114" duration="240"/>
   <frame tileid="115" duration="240"/>
   <frame tileid="116" duration="240"/>
  </animation>
 </tile>
 <tile id="117">
  <animation>
   <frame tileid="117" duration="240"/>
   <frame tileid="118" duration="240"/>
   <frame tileid="119" duration="240"/>
   <frame tileid="120" duration="240"/>
  </animation>
 </tile>
 <tile id="124">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="6,5 10,5 14,11 12,15 4,15 2,12"/>
  </object></objectgroup>
 </tile>
 <tile id="125">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ff58d8f0"/>
    <property name="intensity" type="float" value="1.5"/>
    <property name="radius" type="float" value="4"/>
    <property name="reach" type="float" value="92"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
 <tile id="126">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ffd868ff"/>
    <property name="intensity" type="float" value="1.5"/>
    <property name="radius" type="float" value="4"/>
    <property name="reach" type="float" value="84"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
 <tile id="138">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="1,4 15,4 15,15 1,15"/>
  </object></objectgroup>
 </tile>
 <tile id="139">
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
